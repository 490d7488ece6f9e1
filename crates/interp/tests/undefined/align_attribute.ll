define void @take(ptr noundef align 2 %pointer) {
  ret void
}

define i32 @main(i32 %n) {
  %array = alloca [4 x i8], align 2
  %offset = add i32 %n, 1
  %pointer = getelementptr i8, ptr %array, i32 %offset
  call void @take(ptr %pointer) ; stops: breaks its `align`
  ret i32 0
}
