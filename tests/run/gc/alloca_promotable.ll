; References in local variables, as a simple front end emits them.

target datalayout = "ni:1"

declare ptr addrspace(1) @gc_alloc(i32, i32)
declare void @gc_collect()
declare void @print_int(i32) nounwind "gc-leaf-function"

define internal ptr addrspace(1) @box(i32 %value) noinline uwtable gc "statepoint-example" {
  %box = call ptr addrspace(1) @gc_alloc(i32 0, i32 1)
  store i32 %value, ptr addrspace(1) %box
  ret ptr addrspace(1) %box
}

define void @program() uwtable gc "statepoint-example" {
  %x = alloca ptr addrspace(1)
  %y = alloca ptr addrspace(1)
  %a = call ptr addrspace(1) @box(i32 1)
  store ptr addrspace(1) %a, ptr %x
  %b = call ptr addrspace(1) @box(i32 2)
  store ptr addrspace(1) %b, ptr %y
  call void @gc_collect()
  %from_x = load ptr addrspace(1), ptr %x
  %shown1 = load i32, ptr addrspace(1) %from_x
  call void @print_int(i32 %shown1)
  %from_y = load ptr addrspace(1), ptr %y
  %shown2 = load i32, ptr addrspace(1) %from_y
  call void @print_int(i32 %shown2)
  ret void
}
