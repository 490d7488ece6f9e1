; What every generated program begins with. Most of it is weak, so that the optimizer knows only what its attributes say.

@line = private constant [9 x i8] c"%d %llx\0A\00"
@sum = weak global i64 0, align 8
@destroyed = weak global i64 0, align 8
@seen = weak global i32 0
@zero = weak global i32 0
@nothing = weak global ptr null
@root = weak global ptr @seen
@last = weak global i1 false
@table.add = internal constant [1 x ptr] [ptr @method.add]
@table.twice = internal constant [1 x ptr] [ptr @method.twice]
@text = private constant [12 x i8] c"lighthouse\00!"
@private = internal global [2 x i64] [i64 3, i64 -77], align 8

declare i32 @printf(ptr, ...) nounwind
declare void @exit(i32) noreturn nounwind
declare noalias ptr @malloc(iPTR) nounwind willreturn allockind("alloc,uninitialized") allocsize(0) memory(inaccessiblemem: readwrite) "alloc-family"="malloc"
declare void @free(ptr allocptr captures(none)) nounwind willreturn allockind("free") memory(argmem: readwrite, inaccessiblemem: readwrite) "alloc-family"="malloc"
declare ptr @calloc(iPTR, iPTR)
declare i32 @memcmp(ptr, ptr, iPTR)
declare ptr @memchr(ptr, i32, iPTR)
declare ptr @memmove(ptr, ptr, iPTR)
declare ptr @memset(ptr, i32, iPTR)
declare iPTR @strlen(ptr)

define internal void @observe(i64 %value) {
  %old = load i64, ptr @sum
  %spread = mul i64 %old, 31
  %new = add i64 %spread, %value
  store i64 %new, ptr @sum
  ret void
}

define weak i32 @hide(i32 %value) nounwind {
  ret i32 %value
}

define weak ptr @hide.pointer(ptr %pointer) nounwind willreturn memory(none) {
  ret ptr %pointer
}

define internal i32 @method.add(ptr %this, i32 %value) {
  %result = add i32 %value, 5
  ret i32 %result
}

define internal i32 @method.twice(ptr %this, i32 %value) noinline {
  %result = shl i32 %value, 1
  store i32 %result, ptr @seen
  ret i32 %result
}

define weak void @throw.if(i1 %leaves, ptr %type) memory(inaccessiblemem: readwrite) {
  call void @throw.if.inlined(i1 %leaves, ptr %type)
  ret void
}

define weak void @throw.if.willreturn(i1 %leaves, ptr %type) willreturn memory(inaccessiblemem: readwrite) {
  call void @throw.if(i1 %leaves, ptr %type)
  ret void
}

define weak void @exit.if(i1 %leaves) nounwind memory(inaccessiblemem: readwrite) {
  br i1 %leaves, label %leave, label %stay
leave:
  call void @exit(i32 1)
  unreachable
stay:
  ret void
}

define weak void @__llvm_deoptimize() {
  %sum = load i64, ptr @sum
  call i32 (ptr, ...) @printf(ptr @line, i32 -1, i64 %sum)
  call void @exit(i32 2)
  unreachable
}

define weak void @quit.if(i1 %leaves) nounwind {
  br i1 %leaves, label %leave, label %stay
leave:
  call void @report(i32 3)
  call void @exit(i32 3)
  unreachable
stay:
  ret void
}

; Sees what a scenario leaves behind, however it ends.
define internal void @after(i32 %ending) {
  %low = load i64, ptr @private
  call void @observe(i64 %low)
  %high = load i64, ptr getelementptr (i8, ptr @private, i32 8)
  call void @observe(i64 %high)
  %destroyed = load i64, ptr @destroyed
  call void @observe(i64 %destroyed)
  call void @report(i32 %ending)
  ret void
}

