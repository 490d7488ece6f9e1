define void @take(ptr dereferenceable(4) %pointer) {
  ret void
}

define i32 @main(i32 %n) {
  %array = alloca [5 x i8]
  %pointer = getelementptr i8, ptr %array, i32 %n
  call void @take(ptr %pointer) ; stops: not `dereferenceable` for 4 bytes
  ret i32 0
}
