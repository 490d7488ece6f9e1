define noundef i32 @get(i1 %bad) {
  %value = select i1 %bad, i32 undef, i32 0
  ret i32 %value ; stops: a `noundef` value depends on `undef`
}

define i32 @main(i32 %n) {
  %bad = icmp eq i32 %n, 2
  call i32 @get(i1 %bad) ; note
  ret i32 0
}
