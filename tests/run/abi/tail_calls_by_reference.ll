; Win64 passes vectors and `byval` arguments as the addresses of copies. A `musttail` call reuses its caller's copies.
; targets: x86_64 x86_64-windows
@format = private constant [16 x i8] c"%d %d %d %d %d\0A\00"
%Triple = type [3 x i32]

declare i32 @printf(ptr, ...)

define win64cc void @swap(i32 %n, <4 x i32> %a, ptr byval(%Triple) %p, <4 x i32> %b, ptr byval(%Triple) %q, <4 x i32> %c) noinline {
  %done = icmp eq i32 %n, 0
  br i1 %done, label %stop, label %more
more:
  %m = sub i32 %n, 1
  %d = add <4 x i32> %a, splat (i32 1)
  musttail call win64cc void @swap(i32 %m, <4 x i32> %b, ptr byval(%Triple) %q, <4 x i32> %c, ptr byval(%Triple) %p, <4 x i32> %d)
  ret void
stop:
  %a3 = extractelement <4 x i32> %a, i32 3
  %b3 = extractelement <4 x i32> %b, i32 3
  %c3 = extractelement <4 x i32> %c, i32 3
  %p0 = load i32, ptr %p
  %q0 = load i32, ptr %q
  call i32 (ptr, ...) @printf(ptr @format, i32 %a3, i32 %b3, i32 %c3, i32 %p0, i32 %q0)
  ret void
}

@first = constant %Triple [i32 7, i32 0, i32 0]
@second = constant %Triple [i32 8, i32 0, i32 0]

define i32 @main() {
  call win64cc void @swap(i32 3000001, <4 x i32> splat (i32 10), ptr byval(%Triple) @first, <4 x i32> splat (i32 20), ptr byval(%Triple) @second, <4 x i32> splat (i32 30))
  ret i32 0
}
