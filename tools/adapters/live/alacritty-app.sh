#!/bin/sh
# Runs Alacritty, and presses a key that makes it write its screen to DUMP for each line in ASK.
# Usage: alacritty-app.sh ALACRITTY COLS ROWS AGENT ASK DUMP
bind() { printf '[[keyboard.bindings]]\nkey = "F1"\n%s\n' "$1"; }
{
  printf '[window.dimensions]\ncolumns = %d\nlines = %d\n[scrolling]\nhistory = 0\n' "$2" "$3"
  # The bindings of one key act in their order.
  for action in ToggleViMode High ToggleLineSelection Low Copy ToggleViMode; do
    bind "action = '$action'"
  done
  bind "command = {program = 'sh', args = ['-c', '(xclip -o -sel clip; printf \"\\f\") >$6']}"
} >"$HOME/alacritty.toml"
# shellcheck disable=SC2016 # The window is known only inside it.
exec "$1" --config-file "$HOME/alacritty.toml" -e sh -c '
  sed -u "s/.*/windowfocus $WINDOWID key --delay 0 F1/" "$1" | xdotool - >/dev/null 2>&1 &
  exec "$0"' "$4" "$5"
