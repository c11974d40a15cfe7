#!/bin/sh
# Runs zellij with one bare pane. Usage: zellij.sh ZELLIJ AGENT
printf 'layout { pane command="%s"; }\n' "$2" >"$HOME/layout.kdl"
printf '%s false\n' pane_frames show_startup_tips show_release_notes session_serialization \
  >"$HOME/config.kdl"
ZELLIJ_SOCKET_DIR=$HOME exec "$1" --config "$HOME/config.kdl" -s live -n "$HOME/layout.kdl"
