; A reference is copied by memcpy into a typed local, survives a safepoint
; there and is copied back to the heap. No load or store names its type.

target datalayout = "ni:1"

declare ptr addrspace(1) @gc_alloc(i32, i32)
declare void @print_int(i32) nounwind "gc-leaf-function"
declare void @llvm.memcpy.p0.p1.i32(ptr, ptr addrspace(1), i32, i1)
declare void @llvm.memcpy.p1.p0.i32(ptr addrspace(1), ptr, i32, i1)

define internal ptr addrspace(1) @box(i32 %value) noinline uwtable gc "statepoint-example" {
  %box = call ptr addrspace(1) @gc_alloc(i32 0, i32 1)
  store i32 %value, ptr addrspace(1) %box
  ret ptr addrspace(1) %box
}

define void @program() uwtable gc "statepoint-example" {
  %temporary = alloca ptr addrspace(1)
  %size_end = getelementptr ptr addrspace(1), ptr null, i32 1
  %size = ptrtoint ptr %size_end to i32
  %payload = call ptr addrspace(1) @box(i32 77)
  %source = call ptr addrspace(1) @holder(ptr addrspace(1) %payload)
  call void @llvm.memcpy.p0.p1.i32(ptr align 4 %temporary, ptr addrspace(1) align 4 %source, i32 %size, i1 false)
  %target = call ptr addrspace(1) @gc_alloc(i32 1, i32 0)
  call void @llvm.memcpy.p1.p0.i32(ptr addrspace(1) align 4 %target, ptr align 4 %temporary, i32 %size, i1 false)
  call void @print_held(ptr addrspace(1) %target)
  ret void
}

define ptr addrspace(1) @holder(ptr addrspace(1) %payload) noinline uwtable gc "statepoint-example" {
  %holder = call ptr addrspace(1) @gc_alloc(i32 1, i32 0)
  store ptr addrspace(1) %payload, ptr addrspace(1) %holder
  ret ptr addrspace(1) %holder
}

define void @print_held(ptr addrspace(1) %holder) noinline uwtable gc "statepoint-example" {
  %payload = load ptr addrspace(1), ptr addrspace(1) %holder
  %shown1 = load i32, ptr addrspace(1) %payload
  call void @print_int(i32 %shown1)
  ret void
}
