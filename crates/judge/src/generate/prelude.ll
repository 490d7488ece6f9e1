; What every generated program begins with. Most of it is weak, so that the optimizer knows only what its attributes say.

@line = private constant [9 x i8] c"%d %llx\0A\00"
@sum = weak global i64 0, align 8
@seen = weak global i32 0
@zero = weak global i32 0
@nothing = weak global ptr null
@root = weak global ptr @seen
@last = weak global i1 false
@buffer = weak global [64 x i64] zeroinitializer
@table.add = internal constant [1 x ptr] [ptr @method.add]
@table.twice = internal constant [1 x ptr] [ptr @method.twice]
@_ZTIi = external constant ptr
@_ZTIj = external constant ptr

declare i32 @printf(ptr, ...) nounwind
declare void @exit(i32) noreturn nounwind
declare noalias ptr @malloc(iPTR) nounwind willreturn allockind("alloc,uninitialized") allocsize(0) memory(inaccessiblemem: readwrite) "alloc-family"="malloc"
declare void @free(ptr allocptr captures(none)) nounwind willreturn allockind("free") memory(argmem: readwrite, inaccessiblemem: readwrite) "alloc-family"="malloc"
declare i32 @_setjmp(ptr) nounwind returns_twice
declare void @_longjmp(ptr, i32) noreturn nounwind
declare ptr @__cxa_allocate_exception(iPTR) nounwind
declare void @__cxa_throw(ptr, ptr, ptr) noreturn
declare ptr @__cxa_begin_catch(ptr) nounwind
declare void @__cxa_end_catch()
declare i32 @__gxx_personality_v0(...)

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

define internal void @throw.if.inlined(i1 %leaves, ptr %type) {
  br i1 %leaves, label %leave, label %stay
leave:
  %exception = call ptr @__cxa_allocate_exception(iPTR 4)
  store i32 77, ptr %exception
  call void @__cxa_throw(ptr %exception, ptr %type, ptr null)
  unreachable
stay:
  ret void
}

define weak void @throw.if(i1 %leaves, ptr %type) memory(inaccessiblemem: readwrite) {
  call void @throw.if.inlined(i1 %leaves, ptr %type)
  ret void
}

define weak void @throw.if.willreturn(i1 %leaves, ptr %type) willreturn memory(inaccessiblemem: readwrite) {
  call void @throw.if(i1 %leaves, ptr %type)
  ret void
}

define weak void @jump.if(i1 %leaves) nounwind memory(read, inaccessiblemem: readwrite) {
  br i1 %leaves, label %leave, label %stay
leave:
  call void @_longjmp(ptr @buffer, i32 1)
  unreachable
stay:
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

