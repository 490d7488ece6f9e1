; A convention that preserves `rax` still returns the `sret` pointer there.
@format = private constant [9 x i8] c"%ld %ld\0A\00"
declare i32 @printf(ptr, ...)

define preserve_mostcc void @fill(ptr sret(i64) %result) noinline {
  store volatile i64 7, ptr %result
  ret void
}

define i64 @opaque() noinline optnone {
  ret i64 42
}

define i32 @main() {
  %result = alloca i64
  %kept = call i64 @opaque()
  call preserve_mostcc void @fill(ptr sret(i64) %result)
  %filled = load i64, ptr %result
  call i32 (ptr, ...) @printf(ptr @format, i64 %kept, i64 %filled)
  ret i32 0
}
