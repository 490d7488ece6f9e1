; Ten million `musttail` calls take no stack, whatever their arguments.
; targets: x86_64 i686
@format = private constant [13 x i8] c"%d %d %d %g\0A\00"
@next = global ptr @odd
%Pair = type { i32, [20 x i32], i32 }

declare i32 @printf(ptr, ...)

define i32 @even(i32 %n, i32 %a, i32 %b, i32 %c, i32 %d, i32 %e, i32 %f, i32 %g) noinline {
  %done = icmp eq i32 %n, 0
  br i1 %done, label %stop, label %more
stop:
  %scaled = mul i32 %f, 10
  %sum = add i32 %scaled, %g
  ret i32 %sum
more:
  %less = sub i32 %n, 1
  %callee = load volatile ptr, ptr @next
  %result = musttail call i32 %callee(i32 %less, i32 %b, i32 %c, i32 %d, i32 %e, i32 %f, i32 %g, i32 %a)
  ret i32 %result
}

define i32 @odd(i32 %n, i32 %a, i32 %b, i32 %c, i32 %d, i32 %e, i32 %f, i32 %g) noinline {
  %result = musttail call i32 @even(i32 %n, i32 %a, i32 %b, i32 %c, i32 %d, i32 %e, i32 %g, i32 %f)
  ret i32 %result
}

define i32 @swap(ptr byval(%Pair) %x, ptr byval(%Pair) %y, i32 %n) noinline {
  %done = icmp eq i32 %n, 0
  br i1 %done, label %stop, label %more
stop:
  %field = getelementptr %Pair, ptr %x, i32 0, i32 2
  %value = load i32, ptr %field
  ret i32 %value
more:
  %less = sub i32 %n, 1
  %result = musttail call i32 @swap(ptr byval(%Pair) %y, ptr byval(%Pair) %x, i32 %less)
  ret i32 %result
}

define i32 @forward(ptr %ignored, ...) noinline {
  %result = musttail call i32 (ptr, ...) @printf(ptr @format, ...)
  ret i32 %result
}

@first = global %Pair { i32 1, [20 x i32] zeroinitializer, i32 2 }
@second = global %Pair { i32 3, [20 x i32] zeroinitializer, i32 4 }

define i32 @main() {
  %a = call i32 @even(i32 10000001, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7)
  %b = call i32 @swap(ptr byval(%Pair) @first, ptr byval(%Pair) @second, i32 1000001)
  call i32 (ptr, ...) @forward(ptr null, i32 %a, i32 %b, i32 3, double 4.5)
  ret i32 0
}
