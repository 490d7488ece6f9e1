define void @use(ptr %value) {
  ret void
}

define i32 @main(i32 %n) {
  %array = alloca [4 x i32]
  %less = sub i32 1, %n
  %element = getelementptr nuw i32, ptr %array, i32 %less ; note
  call void @use(ptr noundef %element) ; stops: a `noundef` value is poison
  ret i32 0
}
