target triple = "i686-unknown-linux-gnu"

define i32 @main(i32 %n) {
  %bad = icmp eq i32 %n, 2
  %cell = alloca i32
  %setup = call token @llvm.call.preallocated.setup(i32 1)
  %slot = call ptr @llvm.call.preallocated.arg(token %setup, i32 0) preallocated(i32)
  call void @llvm.call.preallocated.teardown(token %setup)
  %pointer = select i1 %bad, ptr %slot, ptr %cell
  store i32 2, ptr %pointer ; stops: lifetime has ended
  ret i32 0
}
