; These conventions preserve the registers of arguments, and yet a `musttail` call passes new values in them.
; targets: x86_64 x86_64-windows
@format = private constant [10 x i8] c"%d %d %d\0A\00"
declare i32 @printf(ptr, ...)

define weak preserve_allcc void @show(i32 %a, i32 %b, double %c) {
  %whole = fptosi double %c to i32
  call i32 (ptr, ...) @printf(ptr @format, i32 %a, i32 %b, i32 %whole)
  ret void
}

define weak preserve_allcc void @shuffle(i32 %a, i32 %b, double %c) {
  %twice = fadd double %c, %c
  musttail call preserve_allcc void @show(i32 %b, i32 %a, double %twice)
  ret void
}

define weak void @twice(i32 %a, i32 %b, double %c) {
  call preserve_allcc void @shuffle(i32 %a, i32 %b, double %c)
  call preserve_allcc void @shuffle(i32 %a, i32 %b, double %c)
  ret void
}

define i32 @main() {
  call void @twice(i32 1, i32 2, double 3.0)
  ret i32 0
}
