; Writing past a buffer is noticed before the function returns.
; targets: x86_64 i686
@message = private constant [8 x i8] c"smashed\00"
@length = global i32 48

declare i32 @puts(ptr)
declare void @exit(i32)

define void @__stack_chk_fail() {
  call i32 @puts(ptr @message)
  call void @exit(i32 0)
  unreachable
}

define weak void @overrun(ptr %buffer) {
  %length = load volatile i32, ptr @length
  call void @llvm.memset.p0.i32(ptr %buffer, i8 1, i32 %length, i1 true)
  ret void
}

define void @victim() ssp noinline {
  %buffer = alloca [16 x i8]
  call void @overrun(ptr %buffer)
  ret void
}

define i32 @main() {
  call void @victim()
  ret i32 1
}
