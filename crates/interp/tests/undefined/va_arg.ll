define void @skip(i1 %twice, ...) {
  %list = alloca [3 x ptr]
  call void @llvm.va_start.p0(ptr %list)
  %first = va_arg ptr %list, i32
  br i1 %twice, label %more, label %done
more:
  %second = va_arg ptr %list, i32 ; stops: read outside the bounds
  ret void
done:
  ret void
}

define i32 @main(i32 %n) {
  %bad = icmp eq i32 %n, 2
  call void (i1, ...) @skip(i1 %bad, i32 1)
  ret i32 0
}
