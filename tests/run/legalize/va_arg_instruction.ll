; The va_arg instruction, past the end of both kinds of register, and on a copy of the list.
; targets: x86_64 i686

@format = private constant [12 x i8] c"%d %lld %g\0A\00"
declare i32 @printf(ptr, ...)

define void @triples(i32 %count, ...) noinline {
entry:
  %original = alloca [24 x i8], align 8
  %list = alloca [24 x i8], align 8
  call void @llvm.va_start(ptr %original)
  call void @llvm.va_copy(ptr %list, ptr %original)
  br label %loop
loop:
  %left = phi i32 [ %count, %entry ], [ %fewer, %loop ]
  %small = va_arg ptr %list, i32
  %large = va_arg ptr %list, i64
  %first = va_arg ptr %list, double
  %second = va_arg ptr %list, double
  %sum = fadd double %first, %second
  call i32 (ptr, ...) @printf(ptr @format, i32 %small, i64 %large, double %sum)
  %fewer = sub i32 %left, 1
  %again = icmp ne i32 %fewer, 0
  br i1 %again, label %loop, label %done
done:
  %restarted = va_arg ptr %original, i32
  call i32 (ptr, ...) @printf(ptr @format, i32 %restarted, i64 0, double 0.0)
  call void @llvm.va_end(ptr %list)
  call void @llvm.va_end(ptr %original)
  ret void
}

define i32 @main() {
  call void (i32, ...) @triples(i32 5, i32 1, i64 10000000001, double 1.0, double 0.5,
                                       i32 2, i64 20000000002, double 2.0, double 0.25,
                                       i32 3, i64 30000000003, double 3.0, double 0.125,
                                       i32 4, i64 40000000004, double 4.0, double 0.75,
                                       i32 5, i64 50000000005, double 5.0, double 0.375)
  ret i32 0
}
