; opt: -O2
; The array lies on top of the open area, and is freed before that is passed.
target triple = "i686-unknown-linux-gnu"

declare i32 @fill(ptr)
declare void @take(ptr preallocated(i32))

define internal i32 @with_array(i32 %n) alwaysinline {
  %array = alloca i8, i32 %n
  %r = call i32 @fill(ptr %array)
  ret i32 %r
}

define void @f(i32 %n) {
  %setup = call token @llvm.call.preallocated.setup(i32 1)
  %a = call ptr @llvm.call.preallocated.arg(token %setup, i32 0) preallocated(i32)
  %value = call i32 @with_array(i32 %n)
  store i32 %value, ptr %a
  call void @take(ptr preallocated(i32) %a) [ "preallocated"(token %setup) ]
  ret void
}
