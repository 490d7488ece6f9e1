; The other half of two_modules.ll.

target datalayout = "ni:1"

declare ptr addrspace(1) @gc_alloc(i32, i32)

define internal ptr addrspace(1) @box(i32 %value) noinline uwtable gc "statepoint-example" {
  %box = call ptr addrspace(1) @gc_alloc(i32 0, i32 1)
  store i32 %value, ptr addrspace(1) %box
  ret ptr addrspace(1) %box
}

declare i32 @even(i32)

define i32 @odd(i32 %n) uwtable gc "statepoint-example" {
  %mine = call ptr addrspace(1) @box(i32 %n)
  %less = sub i32 %n, 1
  %below = call i32 @even(i32 %less)
  %value = load i32, ptr addrspace(1) %mine
  %sum = add i32 %below, %value
  ret i32 %sum
}
