; Phis and selects merge derived pointers that have different bases, and swap
; them round a loop, so the bases need phis and selects of their own.

target datalayout = "ni:1"

declare ptr addrspace(1) @gc_alloc(i32, i32)
declare void @gc_collect()
declare void @print_int(i32) nounwind "gc-leaf-function"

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

define void @program() uwtable gc "statepoint-example" {
entry:
  %a = call ptr addrspace(1) @iota(i32 100, i32 64)
  %b = call ptr addrspace(1) @iota(i32 200, i32 64)
  %in_a = getelementptr inbounds i32, ptr addrspace(1) %a, i32 1
  %in_b = getelementptr inbounds i32, ptr addrspace(1) %b, i32 2
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %join ]
  %p = phi ptr addrspace(1) [ %in_a, %entry ], [ %after_q, %join ]
  %q = phi ptr addrspace(1) [ %in_b, %entry ], [ %merged, %join ]
  %odd = trunc i32 %i to i1
  %chosen = select i1 %odd, ptr addrspace(1) %p, ptr addrspace(1) %q
  %third = urem i32 %i, 3
  %replace = icmp eq i32 %third, 0
  br i1 %replace, label %fresh, label %step
fresh:
  %c = call ptr addrspace(1) @iota(i32 300, i32 64)
  %in_c = getelementptr inbounds i32, ptr addrspace(1) %c, i32 %i
  br label %join
step:
  %stepped = getelementptr inbounds i32, ptr addrspace(1) %chosen, i32 1
  br label %join
join:
  %merged = phi ptr addrspace(1) [ %in_c, %fresh ], [ %stepped, %step ]
  call void @gc_collect()
  %shown1 = load i32, ptr addrspace(1) %p
  call void @print_int(i32 %shown1)
  %shown2 = load i32, ptr addrspace(1) %chosen
  call void @print_int(i32 %shown2)
  %shown3 = load i32, ptr addrspace(1) %merged
  call void @print_int(i32 %shown3)
  %after_q = getelementptr inbounds i32, ptr addrspace(1) %q, i32 1
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 12
  br i1 %more, label %loop, label %done
done:
  ret void
}
