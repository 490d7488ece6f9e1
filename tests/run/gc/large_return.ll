; A safepoint whose result is too large for the return registers.

target datalayout = "ni:1"

%Wide = type { i32, i32, i32, i32, i32 }

declare ptr addrspace(1) @gc_alloc(i32, i32)
declare void @gc_collect()
declare void @print_int(i32) nounwind "gc-leaf-function"

define internal ptr addrspace(1) @box(i32 %value) noinline uwtable gc "statepoint-example" {
  %box = call ptr addrspace(1) @gc_alloc(i32 0, i32 1)
  store i32 %value, ptr addrspace(1) %box
  ret ptr addrspace(1) %box
}

define %Wide @wide(i32 %n) noinline uwtable gc "statepoint-example" {
  call void @gc_collect()
  %result = insertvalue %Wide { i32 1, i32 2, i32 3, i32 4, i32 0 }, i32 %n, 4
  ret %Wide %result
}

define void @program() uwtable gc "statepoint-example" {
  %kept = call ptr addrspace(1) @box(i32 6)
  %result = call %Wide @wide(i32 5)
  %last = extractvalue %Wide %result, 4
  call void @print_int(i32 %last)
  %shown1 = load i32, ptr addrspace(1) %kept
  call void @print_int(i32 %shown1)
  ret void
}
