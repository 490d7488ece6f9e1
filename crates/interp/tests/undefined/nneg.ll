define void @use(i128 %value) {
  ret void
}

define i32 @main(i32 %n) {
  %less = sub i32 1, %n
  %wide = zext nneg i32 %less to i128 ; note
  call void @use(i128 noundef %wide) ; stops: a `noundef` value is poison
  ret i32 0
}
