; Keeps a base, a derived pointer and a typed alloca across a call. Each is to an array of integers.
target datalayout = "ni:1"

define i32 @sum_across(ptr %safepoint, ptr addrspace(1) %a, ptr addrspace(1) %b, i1 %first) gc "test" {
  %local = alloca ptr addrspace(1)
  store volatile ptr addrspace(1) %b, ptr %local
  %in_a = getelementptr i32, ptr addrspace(1) %a, i32 1
  %in_b = getelementptr i32, ptr addrspace(1) %b, i32 1
  %inner = select i1 %first, ptr addrspace(1) %in_a, ptr addrspace(1) %in_b
  call void %safepoint()
  %kept = load volatile ptr addrspace(1), ptr %local
  %x = load i32, ptr addrspace(1) %inner
  %y = load i32, ptr addrspace(1) %kept
  %sum = add i32 %x, %y
  ret i32 %sum
}
