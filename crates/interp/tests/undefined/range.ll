define range(i32 -5, 2) i32 @same(i32 %n) {
  ret i32 %n ; note
}

define void @use(i32 %value) {
  ret void
}

define i32 @main(i32 %n) {
  %value = call i32 @same(i32 %n)
  call void @use(i32 noundef %value) ; stops: a `noundef` value is poison
  ret i32 0
}
