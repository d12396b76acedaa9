/- Walks on the natural numbers: x ◇ y is x plus a step that depends on the classes of x and y. -/
namespace Walk

structure Steps where
  (patch period longest : Nat)
  /-- Each step plus `longest`, by the two classes. -/
  table : List (List Nat)

variable (w : Steps)

def kind (x : Nat) : Nat := if x < w.patch then x else w.patch + (x - w.patch) % w.period
def op (x y : Nat) : Nat := x + (w.table.getD (kind w x) []).getD (kind w y) 0 - w.longest

inductive Term | var (i : Nat) | node (l r : Term)
def Term.head : Term → Nat | var i => i | node l _ => l.head
def Term.reach : Term → Nat | var _ => 0 | node l r => max l.reach r.reach + w.longest
def Term.value (env : Nat → Nat) : Term → Nat
  | var i => env i
  | node l r => op w (l.value env) (r.value env)

theorem kind_shift (h : k = 0 ∨ w.patch ≤ x) : kind w (x + w.period * k) = kind w x := by
  obtain rfl | h := h
  · rfl
  · unfold kind
    rw [if_neg (by omega), if_neg (by omega), Nat.sub_add_comm h, Nat.add_mul_mod_self_left]

theorem shift (env k : Nat → Nat) (t : Term) (far : ∀ i, k i = 0 ∨ w.patch + t.reach w ≤ env i) :
    t.value w (fun i => env i + w.period * k i) = t.value w env + w.period * k t.head ∧
      env t.head ≤ t.value w env + t.reach w := by
  induction t with
  | var i => exact ⟨rfl, Nat.le_refl _⟩
  | node l r hl hr =>
    simp only [Term.reach, Term.value, Term.head] at *
    have ⟨el, bl⟩ := hl fun i => by have := far i; omega
    have ⟨er, br⟩ := hr fun i => by have := far i; omega
    have fl := far l.head; have fr := far r.head
    rw [el, er, op, op, kind_shift w (by omega), kind_shift w (by omega)]
    obtain zero | _ := fl
    · rw [zero]; omega
    · omega

/-- The number below `horizon + period` that walks as `x` does. -/
def near (horizon x : Nat) : Nat := x - w.period * ((x - horizon) / w.period)

theorem near_lt (horizon x : Nat) (h : 0 < w.period) : near w horizon x < horizon + w.period := by
  have := Nat.div_add_mod (x - horizon) w.period; have := Nat.mod_lt (x - horizon) h
  unfold near; omega

theorem holds (horizon : Nat) (l r : Term) (env : Nat → Nat)
    (fits : l.head = r.head ∧ w.patch + max (l.reach w) (r.reach w) ≤ horizon)
    (tried : l.value w (fun i => near w horizon (env i)) = r.value w (fun i => near w horizon (env i))) :
    l.value w env = r.value w env := by
  have part i := Nat.mul_div_le (env i - horizon) w.period
  have split : env = fun i => near w horizon (env i) + w.period * ((env i - horizon) / w.period) :=
    funext fun i => by have := part i; unfold near; omega
  have far (t : Term) (_ : w.patch + t.reach w ≤ horizon) i :
      (env i - horizon) / w.period = 0 ∨ w.patch + t.reach w ≤ near w horizon (env i) := by
    by_cases small : env i - horizon = 0
    · exact .inl (by rw [small, Nat.zero_div])
    · have := part i; unfold near; exact .inr (by omega)
  rw [split, (shift w _ _ l (far l (by omega))).1, (shift w _ _ r (far r (by omega))).1, tried, fits.1]

end Walk
