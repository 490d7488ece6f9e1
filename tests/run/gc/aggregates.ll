; References inside first-class aggregates that are returned, passed and kept
; whole across safepoints.

target datalayout = "ni:1"

%Slice = type { ptr addrspace(1), i32 }
%Pair = type { [2 x ptr addrspace(1)] }

declare ptr addrspace(1) @gc_alloc(i32, i32)
declare void @gc_collect()
declare void @print_int(i32) nounwind "gc-leaf-function"

define internal ptr addrspace(1) @box(i32 %value) noinline uwtable gc "statepoint-example" {
  %box = call ptr addrspace(1) @gc_alloc(i32 0, i32 1)
  store i32 %value, ptr addrspace(1) %box
  ret ptr addrspace(1) %box
}

; An array of `count` integers: first, first + 1, ...
define internal ptr addrspace(1) @iota(i32 %first, i32 %count) noinline uwtable gc "statepoint-example" {
entry:
  %array = call ptr addrspace(1) @gc_alloc(i32 0, i32 %count)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %slot = getelementptr inbounds i32, ptr addrspace(1) %array, i32 %i
  %value = add i32 %first, %i
  store i32 %value, ptr addrspace(1) %slot
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %count
  br i1 %more, label %loop, label %done
done:
  ret ptr addrspace(1) %array
}

define %Slice @make_slice(i32 %first) noinline uwtable gc "statepoint-example" {
  %array = call ptr addrspace(1) @iota(i32 %first, i32 4)
  %partial = insertvalue %Slice poison, ptr addrspace(1) %array, 0
  %slice = insertvalue %Slice %partial, i32 4, 1
  ret %Slice %slice
}

define void @print_both(%Slice %slice, %Pair %pair) noinline uwtable gc "statepoint-example" {
  call void @gc_collect()
  %array = extractvalue %Slice %slice, 0
  %shown1 = load i32, ptr addrspace(1) %array
  call void @print_int(i32 %shown1)
  %second = extractvalue %Pair %pair, 0, 1
  %shown2 = load i32, ptr addrspace(1) %second
  call void @print_int(i32 %shown2)
  ret void
}

define void @program() uwtable gc "statepoint-example" {
  %slice = call %Slice @make_slice(i32 40)
  %a = call ptr addrspace(1) @box(i32 1)
  %half = insertvalue %Pair poison, ptr addrspace(1) %a, 0, 0
  %b = call ptr addrspace(1) @box(i32 2)
  %pair = insertvalue %Pair %half, ptr addrspace(1) %b, 0, 1
  call void @print_both(%Slice %slice, %Pair %pair)
  %first = extractvalue %Pair %pair, 0, 0
  %shown3 = load i32, ptr addrspace(1) %first
  call void @print_int(i32 %shown3)
  ret void
}
