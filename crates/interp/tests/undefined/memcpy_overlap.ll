define i32 @main(i32 %n) {
  %array = alloca [4 x i8]
  %next = getelementptr i8, ptr %array, i32 1
  call void @llvm.memcpy.p0.p0.i32(ptr %next, ptr %array, i32 %n, i1 false) ; stops: overlap
  ret i32 0
}
