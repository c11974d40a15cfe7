#!/bin/sh
# Runs urxvt, and has its Perl write the rows to DUMP for each line in ASK. Its printer will not do,
# since after DCH that leaves out text that is still on the screen.
# Usage: urxvt.sh COLS ROWS AGENT ASK DUMP
export ROWS="$2" ASK="$4" DUMP="$5"
# shellcheck disable=SC2016 # The variables are Perl's.
exec urxvt -geometry "$1x$2" --perl-eval '
  my $term = $urxvt::TERM;
  open our $ask, "<", $ENV{ASK};
  open our $dump, ">", $ENV{DUMP};
  our $watcher = urxvt::iow->new->fd(fileno $ask)->events(urxvt::EV_READ)->start->cb(sub {
    sysread $ask, my $request, 64;
    # It takes DECRARA for a window operation, so it may have fewer rows by now.
    my $text = join "", map { $term->special_decode($term->ROW_t($_) // "") . "\n" } 0 .. $ENV{ROWS} - 1;
    utf8::encode $text;
    syswrite $dump, $text;
  });' -e "$3"
