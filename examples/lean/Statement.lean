def double (n : Nat) : Nat := n + n

theorem double_is_even (n : Nat) : double n % 2 = 0 := sorry
