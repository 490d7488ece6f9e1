; Linkages, comdats, aliases, ifuncs, sections, constructors and relative pointers, across two modules.
; targets: x86_64 i686
$shared = comdat any
$group = comdat any

@format = private unnamed_addr constant [4 x i8] c"%d\0A\00"
@overridden = weak global i32 1
@tentative = common global i32 0
@missing = extern_weak global i32
@table = internal constant [3 x i32] [i32 10, i32 20, i32 30]
@middle = alias i32, getelementptr (i32, ptr @table, i32 1)
@chained = hidden alias i32, getelementptr (i32, ptr @middle, i32 1)
@chosen = ifunc i32 (), ptr @choose
@counter = linkonce_odr global i32 0, comdat($group)
@entry = private constant i32 7, section "entries"
@__start_entries = external hidden global i32
@__stop_entries = external hidden global i32
@bits = global <8 x i1> <i1 1, i1 0, i1 1, i1 0, i1 0, i1 0, i1 0, i1 1>
@packed = global <{ i8, i24, ptr }> <{ i8 1, i24 -2, ptr getelementptr (i8, ptr @table, i32 8) }>
@relative = constant i32 trunc (i64 sub (i64 ptrtoint (ptr @counter to i64), i64 ptrtoint (ptr @relative to i64)) to i32)
@llvm.used = appending global [1 x ptr] [ptr @entry], section "llvm.metadata"
@llvm.global_ctors = appending global [3 x { i32, ptr, ptr }] [
  { i32, ptr, ptr } { i32 65535, ptr @late, ptr null },
  { i32, ptr, ptr } { i32 200, ptr @early, ptr null },
  { i32, ptr, ptr } { i32 65535, ptr @count, ptr @counter }]
@llvm.global_dtors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @early, ptr null }]

declare i32 @printf(ptr, ...)
declare void @other()

define void @show(i32 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i32 %value)
  ret void
}

define void @show_at(ptr %pointer) {
  %value = load i32, ptr %pointer
  call void @show(i32 %value)
  ret void
}

define internal void @early() {
  call void @show(i32 -1)
  ret void
}

define internal void @late() {
  call void @show(i32 -2)
  ret void
}

define internal void @count() comdat($group) {
  atomicrmw add ptr @counter, i32 1 monotonic
  ret void
}

define linkonce_odr i32 @shared() noinline comdat {
  ret i32 40
}

define internal ptr @choose() {
  ret ptr @shared
}

; No object defines this, so a call needs a copy.
define available_externally i32 @unexported() alwaysinline {
  ret i32 50
}

define i32 @main() {
  call void @other()
  call void @show_at(ptr @overridden)
  call void @show_at(ptr @tentative)
  call void @show_at(ptr @middle)
  call void @show_at(ptr @chained)
  %absent = icmp eq ptr @missing, null
  %flag = zext i1 %absent to i32
  call void @show(i32 %flag)
  %chosen = call i32 @chosen()
  call void @show(i32 %chosen)
  %copied = call i32 @unexported()
  call void @show(i32 %copied)
  %length = sub i32 ptrtoint (ptr @__stop_entries to i32), ptrtoint (ptr @__start_entries to i32)
  call void @show(i32 %length)
  %byte = load volatile i8, ptr @bits
  %bits = zext i8 %byte to i32
  call void @show(i32 %bits)
  call void @show_at(ptr @packed)
  %field = load volatile ptr, ptr getelementptr (<{ i8, i24, ptr }>, ptr @packed, i32 0, i32 2), align 1
  call void @show_at(ptr %field)
  %distance = load volatile i32, ptr @relative
  %counter = getelementptr i8, ptr @relative, i32 %distance
  call void @show_at(ptr %counter)
  ret i32 0
}

!llvm.module.flags = !{!0}
!0 = !{i32 8, !"PIC Level", i32 2}
