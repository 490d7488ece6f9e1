define void @use(i32 %value) {
  ret void
}

define i32 @main(i32 %n) {
  %amount = add i32 %n, 30
  %shifted = shl i32 1, %amount ; note
  call void @use(i32 noundef %shifted) ; stops: a `noundef` value is poison
  ret i32 0
}
