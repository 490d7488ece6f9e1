define i32 @main(i32 %n) {
  %one = icmp eq i32 %n, 1
  call void @llvm.assume(i1 %one) ; stops: `llvm.assume` is false
  ret i32 0
}
