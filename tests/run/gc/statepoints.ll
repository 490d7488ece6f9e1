; Statepoints that the front end wrote, with a result, a derived pointer and a listed alloca.
target datalayout = "ni:1"

declare ptr addrspace(1) @gc_alloc(i32, i32)
declare void @gc_collect()
declare void @print_int(i32) nounwind "gc-leaf-function"

; Two integers: `value`, and the one after it.
define internal ptr addrspace(1) @box(i32 %value) noinline gc "test" {
  %box = call ptr addrspace(1) @gc_alloc(i32 0, i32 2)
  store i32 %value, ptr addrspace(1) %box
  %second = getelementptr i32, ptr addrspace(1) %box, i32 1
  %next = add i32 %value, 1
  store i32 %next, ptr addrspace(1) %second
  ret ptr addrspace(1) %box
}

define internal void @show(ptr addrspace(1) %place) "gc-leaf-function" {
  %value = load i32, ptr addrspace(1) %place
  call void @print_int(i32 %value)
  ret void
}

declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)
declare ptr addrspace(1) @llvm.experimental.gc.result.p1(token)
declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32, i32)

define internal void @explicit(ptr addrspace(1) %old, i1 %shows) gc "test" {
entry:
  %word = alloca ptr
  store ptr addrspace(1) %old, ptr %word
  %inner = getelementptr i32, ptr addrspace(1) %old, i32 1
  %is_null = icmp eq ptr addrspace(1) %old, %inner
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 7, i32 0, ptr elementtype(ptr addrspace(1) (i32)) @box, i32 1, i32 0, i32 20, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %old, ptr addrspace(1) %inner, ptr %word) ]
  %made = call ptr addrspace(1) @llvm.experimental.gc.result.p1(token %t)
  %base = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 0)
  %moved = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 1)
  %u = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 8, i32 0, ptr elementtype(void ()) @gc_collect, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %base, ptr addrspace(1) %moved, ptr addrspace(1) %made, ptr %word) ]
  br i1 %shows, label %show, label %done
show:
  %moved.again = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %u, i32 0, i32 1)
  %made.again = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %u, i32 2, i32 2)
  %listed = load ptr addrspace(1), ptr %word
  call void @show(ptr addrspace(1) %moved.again)
  call void @show(ptr addrspace(1) %made.again)
  call void @show(ptr addrspace(1) %listed)
  %flag = zext i1 %is_null to i32
  call void @print_int(i32 %flag)
  br label %done
done:
  ret void
}

define void @program() gc "test" {
  %box = call ptr addrspace(1) @box(i32 10)
  call void @explicit(ptr addrspace(1) %box, i1 true)
  call void @show(ptr addrspace(1) %box)
  ret void
}
