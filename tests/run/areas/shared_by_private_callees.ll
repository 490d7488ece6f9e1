; Two private callees share an area, so the one that ignores an argument must keep it.
target triple = "i686-unknown-linux-gnu"

@format = private constant [7 x i8] c"%d %d\0A\00"

declare i32 @printf(ptr, ...)

define internal i32 @ignores(i32 %dead, ptr preallocated(i32) %a) noinline {
  %v = load i32, ptr %a
  ret i32 %v
}

define internal i32 @adds(i32 %n, ptr preallocated(i32) %a) noinline {
  %v = load i32, ptr %a
  %r = add i32 %v, %n
  ret i32 %r
}

define weak i32 @f(i1 %c, i32 %n) {
  %setup = call token @llvm.call.preallocated.setup(i32 1)
  %a = call ptr @llvm.call.preallocated.arg(token %setup, i32 0) preallocated(i32)
  store i32 7, ptr %a
  br i1 %c, label %left, label %right
left:
  %x = call i32 @ignores(i32 %n, ptr preallocated(i32) %a) [ "preallocated"(token %setup) ]
  ret i32 %x
right:
  %y = call i32 @adds(i32 %n, ptr preallocated(i32) %a) [ "preallocated"(token %setup) ]
  ret i32 %y
}

define i32 @main() {
  %x = call i32 @f(i1 true, i32 10)
  %y = call i32 @f(i1 false, i32 10)
  call i32 (ptr, ...) @printf(ptr @format, i32 %x, i32 %y)
  ret i32 0
}
