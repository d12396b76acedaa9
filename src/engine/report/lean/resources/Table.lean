/- Finite algebras, in the form that the kernel computes with fastest. -/
namespace Table

def element (n i : Nat) : Fin (n + 1) := ⟨Nat.mod i (Nat.succ n), Nat.mod_lt _ n.succ_pos⟩

/-- Cell `i` of a table whose cells are packed into one number, the first in the lowest bits. -/
def cell (n bits mask table i : Nat) : Fin (n + 1) :=
  element n (Nat.land (Nat.shiftRight table (Nat.mul bits i)) mask)

def same (a b : Fin n) : Bool := Nat.beq a.val b.val

noncomputable def every (n : Nat) (p : Fin (n + 1) → Bool) : Bool :=
  Nat.rec true (fun i rest => Bool.rec false rest (p (element n i))) (Nat.succ n)

theorem each (h : every n p = true) (x : Fin (n + 1)) : p x = true := by
  have below k : Nat.rec true (fun i rest => Bool.rec false rest (p (element n i))) k = true →
      ∀ i < k, p (element n i) = true := by
    induction k with
    | zero => exact fun _ _ less => nomatch less
    | succ k ih =>
      intro all i less
      cases last : p (element n k) <;> simp only [last] at all
      · cases all
      · exact (Nat.lt_succ_iff_lt_or_eq.1 less).elim (ih all i) (· ▸ last)
  exact (Fin.ext (Nat.mod_eq_of_lt x.isLt) : element n x = x) ▸ below _ h x x.isLt

theorem equal {a b : Fin n} (h : same a b = true) : a = b := Fin.ext (Nat.eq_of_beq_eq_true h)

theorem given {a b : Fin n} (h : (!same a b || rest) = true) (premise : a = b) : rest = true := by
  simpa [same, premise] using h

end Table
