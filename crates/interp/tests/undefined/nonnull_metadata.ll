@table = global [3 x ptr] [ptr null, ptr @table, ptr null]

define void @use(ptr %value) {
  ret void
}

define i32 @main(i32 %n) {
  %element = getelementptr ptr, ptr @table, i32 %n
  %pointer = load ptr, ptr %element, !nonnull !{} ; note
  call void @use(ptr noundef %pointer) ; stops: a `noundef` value is poison
  ret i32 0
}
