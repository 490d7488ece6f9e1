; The runtime reads "deopt" state from two frames after moving every object.
; One reference is live only in the state.
; targets: x86_64 i686

target datalayout = "ni:1"

declare ptr addrspace(1) @gc_alloc(i32, i32)
declare void @print_int(i32) nounwind "gc-leaf-function"
declare void @gc_print_deopt_state()

define internal ptr addrspace(1) @box(i32 %value) noinline uwtable gc "statepoint-example" {
  %box = call ptr addrspace(1) @gc_alloc(i32 0, i32 1)
  store i32 %value, ptr addrspace(1) %box
  ret ptr addrspace(1) %box
}

@input = global i32 -5

define void @inner(i32 %n) noinline uwtable gc "statepoint-example" {
  %only_in_state = call ptr addrspace(1) @box(i32 11)
  %also_used = call ptr addrspace(1) @box(i32 22)
  call void @gc_print_deopt_state() [ "deopt"(i32 0, i32 %n, i32 2, ptr addrspace(1) %only_in_state, i32 2, ptr addrspace(1) %also_used, i32 1, i64 81985529216486895, i32 2, ptr addrspace(1) null) ]
  %shown1 = load i32, ptr addrspace(1) %also_used
  call void @print_int(i32 %shown1)
  ret void
}

define void @program() uwtable gc "statepoint-example" {
  %outer = call ptr addrspace(1) @box(i32 33)
  %n = load volatile i32, ptr @input
  call void @inner(i32 %n) [ "deopt"(i32 0, i32 7, i32 2, ptr addrspace(1) %outer) ]
  ret void
}
