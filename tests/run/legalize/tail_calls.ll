; A guaranteed tail call stays one when its arguments and its result are split, promoted or taken apart.
; targets: x86_64 i686

@format = private constant [14 x i8] c"%lld %d %lld\0A\00"
declare i32 @printf(ptr, ...)

define i64 @pair(i64 %left, i64 %sum) noinline {
  %done = icmp eq i64 %left, 0
  br i1 %done, label %end, label %more
more:
  %fewer = sub i64 %left, 1
  %total = add i64 %sum, %left
  %result = musttail call i64 @pair(i64 %fewer, i64 %total)
  ret i64 %result
end:
  ret i64 %sum
}

define { i24, i64 } @mixed(i24 %left, i64 %sum) noinline {
  %done = icmp eq i24 %left, 7
  br i1 %done, label %end, label %more
more:
  %fewer = sub i24 %left, 1
  %total = add i64 %sum, 3000
  %result = musttail call { i24, i64 } @mixed(i24 %fewer, i64 %total)
  ret { i24, i64 } %result
end:
  %first = insertvalue { i24, i64 } poison, i24 %left, 0
  %both = insertvalue { i24, i64 } %first, i64 %sum, 1
  ret { i24, i64 } %both
}

define i32 @main() {
  %sum = call i64 @pair(i64 3000000, i64 0)
  %both = call { i24, i64 } @mixed(i24 3000000, i64 0)
  %first = extractvalue { i24, i64 } %both, 0
  %wide = zext i24 %first to i32
  %second = extractvalue { i24, i64 } %both, 1
  call i32 (ptr, ...) @printf(ptr @format, i64 %sum, i32 %wide, i64 %second)
  ret i32 0
}
