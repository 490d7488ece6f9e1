; opt: -O2
; The answers are known only after inlining, and the code that they rule out goes.

@buffer = global [10 x i8] zeroinitializer
@replaceable = weak global [10 x i8] zeroinitializer
declare void @only_for_constants()
declare void @use(i64)

define internal void @report(i32 %number, ptr %pointer) alwaysinline {
  %known = call i1 @llvm.is.constant.i32(i32 %number)
  br i1 %known, label %constant, label %variable
constant:
  call void @only_for_constants()
  ret void
variable:
  %size = call i64 @llvm.objectsize.i64.p0(ptr %pointer, i1 false, i1 true, i1 false)
  call void @use(i64 %size)
  ret void
}

define void @f(i32 %number, ptr %unknown) {
  call void @report(i32 1, ptr %unknown)
  call void @report(i32 %number, ptr getelementptr (i8, ptr @buffer, i64 3))
  call void @report(i32 %number, ptr getelementptr (i8, ptr @buffer, i64 11))
  call void @report(i32 %number, ptr @replaceable)
  call void @report(i32 %number, ptr %unknown)
  ret void
}
