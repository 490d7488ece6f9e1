define void @copy(ptr noalias %to, ptr %from) { ; note
  %value = load i8, ptr %from
  store i8 %value, ptr %to ; stops: `noalias`
  ret void
}

define i32 @main(i32 %n) {
  %array = alloca [4 x i8]
  %to = getelementptr i8, ptr %array, i32 2
  %from = getelementptr i8, ptr %array, i32 %n
  call void @copy(ptr %to, ptr %from)
  ret i32 0
}
