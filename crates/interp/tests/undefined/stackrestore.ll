define i32 @main(i32 %n) {
  %bad = icmp eq i32 %n, 2
  %outer = alloca i32, i32 %n
  %mark = call ptr @llvm.stacksave.p0()
  %inner = alloca i32, i32 %n
  call void @llvm.stackrestore.p0(ptr %mark)
  %pointer = select i1 %bad, ptr %inner, ptr %outer
  store i32 0, ptr %pointer ; stops: lifetime has ended
  ret i32 0
}
