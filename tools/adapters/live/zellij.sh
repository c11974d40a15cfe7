#!/bin/sh
# Runs zellij with one bare pane, and has it write its screen to DUMP for each line in ASK.
# Usage: zellij.sh ZELLIJ AGENT ASK DUMP
export ZELLIJ_SOCKET_DIR="$HOME"
while read -r _; do
  "$1" -s live action dump-screen "$HOME/screen" </dev/null && cat "$HOME/screen" && printf '\f'
done <"$3" >"$4" &
printf 'layout { pane command="%s"; }\n' "$2" >"$HOME/layout.kdl"
printf '%s false\n' pane_frames show_startup_tips show_release_notes session_serialization \
  >"$HOME/config.kdl"
exec "$1" --config "$HOME/config.kdl" -s live -n "$HOME/layout.kdl"
