; Arguments cannot be built in place on x86-64.

;--- parameter
declare void @f(ptr inalloca(i32)) ; error: only on i686

;--- setup
define void @f(i1 %c, i32 %n, ptr %p) {
  %t = call token @llvm.call.preallocated.setup(i32 1) ; error: only on i686
  call void @llvm.call.preallocated.teardown(token %t)
  ret void
}
