#!/bin/sh
# Runs foot, and presses a key that makes it write its screen to DUMP for each line in ASK.
# Usage: foot.sh COLS ROWS AGENT ASK DUMP
sed -u 's/.*/mousemove 500 300 key --delay 0 F1/' "$4" | DISPLAY=$COMPOSITOR_DISPLAY xdotool - &
printf '\f' >"$HOME/end"
exec foot -c /dev/null -o csd.preferred=none -W "$1x$2" \
  -o "key-bindings.pipe-visible=[sh -c 'exec cat - $HOME/end >$5'] F1" "$3"
