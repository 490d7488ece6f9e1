; What each program here is linked with. None of it is managed, so it also lies between frames that are.
target datalayout = "ni:1"

; The size is passed as a pointer so that it is a word on every target.
declare ptr addrspace(1) @landfall_gc_allocate(ptr, ptr)
declare void @landfall_gc_collect()
declare i32 @printf(ptr, ...)
declare void @program()

@format = private constant [4 x i8] c"%d\0A\00"
@letters = private constant [33 x i8] c"rrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrr\00"
@gc_requested = global i32 0

; An object of at most 32 references, and then some 32-bit integers.
define ptr addrspace(1) @gc_alloc(i32 %references, i32 %integers) {
  %skipped = sub i32 32, %references
  %layout = getelementptr i8, ptr @letters, i32 %skipped
  %middle = getelementptr ptr, ptr null, i32 %references
  %size = getelementptr i32, ptr %middle, i32 %integers
  %object = notail call ptr addrspace(1) @landfall_gc_allocate(ptr %layout, ptr %size)
  ret ptr addrspace(1) %object
}

define void @gc_collect() {
  store volatile i32 0, ptr @gc_requested
  call void @landfall_gc_collect()
  ret void
}

define void @print_int(i32 %number) {
  call i32 (ptr, ...) @printf(ptr @format, i32 %number)
  ret void
}

define i32 @main() {
  call void @program()
  ret i32 0
}
