define i32 @main(i32 %n) {
  %bad = icmp eq i32 %n, 2
  %cell = alloca i32
  call void @llvm.lifetime.start.p0(ptr %cell)
  br i1 %bad, label %end, label %use
end:
  call void @llvm.lifetime.end.p0(ptr %cell)
  br label %use
use:
  %harmless = load i32, ptr %cell
  store i32 0, ptr %cell ; stops: outside its lifetime
  ret i32 0
}
