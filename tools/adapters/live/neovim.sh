#!/bin/sh
# Runs Neovim's terminal in a window of the given size, and writes its rows to DUMP for each line in
# ASK. Usage: neovim.sh NVIM COLS ROWS AGENT ASK DUMP
export AGENT="$4" ASK="$5" DUMP="$6"
window="{'relative': 'editor', 'row': 0, 'col': 0, 'width': $2, 'height': $3, 'style': 'minimal'}"
# The buffer follows the terminal's grid on a timer of 10 ms, so a later timer finds it up to date.
write="writefile(getline(line('\$') - $3 + 1, '\$'), \$DUMP, 'aS')"
exec "$1" --clean --headless --cmd 'set columns=500 lines=200' \
  -c "call nvim_open_win(nvim_create_buf(0, 1), 1, $window)" \
  -c "call jobstart([\$AGENT], {'term': v:true})" \
  -c "call jobstart(['cat', \$ASK], {'on_stdout': {-> timer_start(11, {-> $write})}})"
