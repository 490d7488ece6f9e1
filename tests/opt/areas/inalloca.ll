; opt: -O2
; No argument memory is left where the callee is inlined, is private, or is called for nothing.
target triple = "i686-unknown-linux-gnu"

%A = type { i32, i32 }

declare i32 @pure(i32, ptr, ptr inalloca(%A)) nounwind willreturn memory(argmem: read)

define i32 @small(i32 %dead, ptr %p, ptr inalloca(%A) %a) {
  %v = load i32, ptr %a
  %w = load i32, ptr %p
  %r = add i32 %v, %w
  ret i32 %r
}

define internal i32 @private(i32 %dead, ptr %p, ptr inalloca(%A) %a) noinline {
  %v = load i32, ptr %a
  %w = load i32, ptr %p
  %r = add i32 %v, %w
  ret i32 %r
}

define i32 @inlines(i32 %x) {
  %cell = alloca i32
  store i32 5, ptr %cell
  %saved = call ptr @llvm.stacksave.p0()
  %a = alloca inalloca %A
  store i32 %x, ptr %a
  %r = call i32 @small(i32 0, ptr %cell, ptr inalloca(%A) %a)
  call void @llvm.stackrestore.p0(ptr %saved)
  ret i32 %r
}

define i32 @calls_private(i32 %x) {
  %cell = alloca i32
  store i32 5, ptr %cell
  %saved = call ptr @llvm.stacksave.p0()
  %a = alloca inalloca %A
  store i32 %x, ptr %a
  %r = call i32 @private(i32 0, ptr %cell, ptr inalloca(%A) %a)
  call void @llvm.stackrestore.p0(ptr %saved)
  ret i32 %r
}

define i32 @calls_for_nothing(i32 %x) {
  %cell = alloca i32
  store i32 5, ptr %cell
  %saved = call ptr @llvm.stacksave.p0()
  %a = alloca inalloca %A
  store i32 %x, ptr %a
  %r = call i32 @pure(i32 0, ptr %cell, ptr inalloca(%A) %a)
  call void @llvm.stackrestore.p0(ptr %saved)
  ret i32 %x
}

define i32 @needs_its_area(i32 %x) {
  %cell = alloca i32
  store i32 5, ptr %cell
  %saved = call ptr @llvm.stacksave.p0()
  %a = alloca inalloca %A
  store i32 %x, ptr %a
  %r = call i32 @pure(i32 0, ptr %cell, ptr inalloca(%A) %a)
  call void @llvm.stackrestore.p0(ptr %saved)
  ret i32 %r
}
