define void @use(ptr %value) {
  ret void
}

define i32 @main(i32 %n) {
  %array = alloca [1 x i32]
  %end = getelementptr inbounds i32, ptr %array, i32 %n ; note
  call void @use(ptr noundef %end) ; stops: a `noundef` value is poison
  ret i32 0
}
