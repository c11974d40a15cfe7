#!/bin/sh
# Runs GNU screen, and has it write its rows to DUMP for each line in ASK.
# Usage: screen.sh AGENT ASK DUMP
while read -r _; do screen -S live -X hardcopy "$3"; done <"$2" &
# Without `altscreen`, screen ignores the modes of the alternate screen.
printf '%s\n' 'altscreen on' 'vbell off' >"$HOME/screenrc"
exec screen -U -c "$HOME/screenrc" -S live "$1"
