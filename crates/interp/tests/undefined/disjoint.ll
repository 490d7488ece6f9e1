define void @use(i32 %value) {
  ret void
}

define i32 @main(i32 %n) {
  %both = or disjoint i32 %n, 2 ; note
  call void @use(i32 noundef %both) ; stops: a `noundef` value is poison
  ret i32 0
}
