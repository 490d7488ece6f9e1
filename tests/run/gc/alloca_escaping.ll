; References in stack memory that cannot be promoted: an out parameter and an
; array indexed at run time.

target datalayout = "ni:1"

declare ptr addrspace(1) @gc_alloc(i32, i32)
declare void @gc_collect()
declare void @print_int(i32) nounwind "gc-leaf-function"

define internal ptr addrspace(1) @box(i32 %value) noinline uwtable gc "statepoint-example" {
  %box = call ptr addrspace(1) @gc_alloc(i32 0, i32 1)
  store i32 %value, ptr addrspace(1) %box
  ret ptr addrspace(1) %box
}

@index = global i32 1

define void @fill(ptr %out, i32 %value) noinline uwtable gc "statepoint-example" {
  %new = call ptr addrspace(1) @box(i32 %value)
  store ptr addrspace(1) %new, ptr %out
  ret void
}

define void @program() uwtable gc "statepoint-example" {
  %single = alloca ptr addrspace(1)
  %array = alloca [2 x ptr addrspace(1)]
  store ptr addrspace(1) null, ptr %single
  store [2 x ptr addrspace(1)] zeroinitializer, ptr %array
  call void @fill(ptr %single, i32 7)
  call void @fill(ptr %array, i32 8)
  %second = getelementptr inbounds [2 x ptr addrspace(1)], ptr %array, i32 0, i32 1
  call void @fill(ptr %second, i32 9)
  call void @gc_collect()
  %from_single = load ptr addrspace(1), ptr %single
  %shown1 = load i32, ptr addrspace(1) %from_single
  call void @print_int(i32 %shown1)
  %index = load volatile i32, ptr @index
  %slot = getelementptr inbounds [2 x ptr addrspace(1)], ptr %array, i32 0, i32 %index
  %from_array = load ptr addrspace(1), ptr %slot
  %shown2 = load i32, ptr addrspace(1) %from_array
  call void @print_int(i32 %shown2)
  ret void
}
