; Frames from two object files alternate on the stack, so two stack map tables
; are concatenated. The other half is two_modules.part.ll.

target datalayout = "ni:1"

declare ptr addrspace(1) @gc_alloc(i32, i32)
declare void @print_int(i32) nounwind "gc-leaf-function"

define internal ptr addrspace(1) @box(i32 %value) noinline uwtable gc "statepoint-example" {
  %box = call ptr addrspace(1) @gc_alloc(i32 0, i32 1)
  store i32 %value, ptr addrspace(1) %box
  ret ptr addrspace(1) %box
}

declare i32 @odd(i32)

define i32 @even(i32 %n) uwtable gc "statepoint-example" {
entry:
  %mine = call ptr addrspace(1) @box(i32 %n)
  %last = icmp eq i32 %n, 0
  br i1 %last, label %done, label %deeper
deeper:
  %less = sub i32 %n, 1
  %below = call i32 @odd(i32 %less)
  %value = load i32, ptr addrspace(1) %mine
  %sum = add i32 %below, %value
  ret i32 %sum
done:
  ret i32 0
}

define void @program() uwtable gc "statepoint-example" {
  %sum = call i32 @even(i32 100)
  call void @print_int(i32 %sum)
  ret void
}
