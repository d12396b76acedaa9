/-! Tree magmas. Binary trees are coded as natural numbers, and the product of two trees is their
pair, except where a rule applies. The axioms at the end are in the form that a derivation uses:
premises, then a refutation for each case. -/
namespace Tree

def code (a b : Nat) : Nat := max a b * max a b + 2 * min a b + if b < a then 1 else 0
def pair (a b : Nat) : Nat := 16 * (code a b + 2)
def name (w : Nat) : Nat := 16 * (w * w + 1) + 1

variable {a b c p q r : Nat}

theorem square_lt (h : a < b) : a * a + 2 * a < b * b := by
  have := Nat.mul_le_mul h h
  simp only [Nat.succ_mul, Nat.mul_succ] at this
  omega

theorem pair_bounds (a b : Nat) : 16 * (max a b * max a b + 2) ≤ pair a b ∧
    pair a b ≤ 16 * (max a b * max a b + 2 * max a b + 2) := by
  unfold pair code; split <;> omega

theorem pair_lt (h : max p q < max a b ∨ max p q = max a b ∧ (p + q < a + b ∨ p + q = a + b ∧ p < a)) :
    pair p q < pair a b := by
  obtain h | ⟨e, h⟩ := h
  · have := square_lt h; have := pair_bounds p q; have := pair_bounds a b; omega
  · unfold pair code; rw [e]; split <;> split <;> omega

/-- The exceptional products. -/
abbrev Table := Nat → Nat → Option Nat

def op (t : Table) (a b : Nat) : Nat := (t a b).getD (pair a b)

structure Product (t : Table) (a b c : Nat) : Prop where eq : op t a b = c
structure Pair (t : Table) (a b c : Nat) : Prop where (plain : t a b = none) (eq : c = pair a b)
structure Name (w c : Nat) : Prop where eq : c = name w
structure Measure (n a : Nat) : Prop where eq : a = n
abbrev Zero (a : Nat) := a = 0
abbrev Leaf (a : Nat) := 0 < a ∧ a < 16

/-- The tables agree below the pair of `a` and `b`. -/
def Agree (t u : Table) (a b : Nat) := ∀ p q, pair p q < pair a b → t p q = u p q

variable {t u : Table} {rules : Table → Nat → Nat → Nat → Prop}

theorem Product.self : Product t a b (op t a b) := ⟨rfl⟩
theorem Product.move (h : Product t p q r) (e : t p q = u p q) : Product u p q r :=
  ⟨by rw [← h.eq, op, op, e]⟩
theorem Pair.move (h : Pair t p q r) (e : t p q = u p q) : Pair u p q r := ⟨e ▸ h.plain, h.eq⟩

def LooksDown (rules : Table → Nat → Nat → Nat → Prop) :=
  ∀ t u a b c, Agree t u a b → rules t a b c → rules u a b c

open Classical in
noncomputable def pick (P : Nat → Prop) : Option Nat := if h : ∃ c, P c then some h.choose else none

noncomputable def solve (rules : Table → Nat → Nat → Nat → Prop) (a b : Nat) : Option Nat :=
  pick (rules (fun p q => if pair p q < pair a b then solve rules p q else none) a b)
termination_by pair a b

theorem solve_eq (down : LooksDown rules) : solve rules a b = pick (rules (solve rules) a b) := by
  rw [solve]; congr 1; funext c
  exact propext ⟨down _ _ a b c fun _ _ h => if_pos h, down _ _ a b c fun _ _ h => (if_pos h).symm⟩

theorem pair_or_rule (down : LooksDown rules) (h : Product (solve rules) a b c) :
    Pair (solve rules) a b c ∨ rules (solve rules) a b c := by
  have e := solve_eq (a := a) (b := b) down
  obtain ⟨rfl⟩ := h
  unfold pick at e; split at e
  next h => right; rw [op, e]; exact h.choose_spec
  next => exact .inl ⟨e, by rw [op, e]; rfl⟩

theorem no_rule (down : LooksDown rules) (h : Pair (solve rules) a b c)
    (applies : rules (solve rules) a b r) : False := by
  have e := h.plain
  rw [solve_eq down, pick, dif_pos ⟨r, applies⟩] at e; cases e

/-- The one case of an axiom. -/
abbrev So (P : Prop) := (P → False) → False

theorem different (h : a ≠ a) : False := h rfl
theorem irreflexive (h : a < a) : False := by omega
theorem contrary (h : a < b) (i : b ≤ a) : False := by omega
theorem weaken (h : a < b) : So (a ≤ b) := (· (by omega))
theorem total (_ : a ≤ a) (_ : b ≤ b) (k : a < b → False) (l : b ≤ a → False) : False :=
  (Nat.lt_or_ge a b).elim k l
theorem lt_lt (h : a < b) (i : b < c) : So (a < c) := (· (by omega))
theorem lt_le (h : a < b) (i : b ≤ c) : So (a < c) := (· (by omega))
theorem le_lt (h : a ≤ b) (i : b < c) : So (a < c) := (· (by omega))
theorem le_le (h : a ≤ b) (i : b ≤ c) : So (a ≤ c) := (· (by omega))
theorem product_elements (_ : Product t a b c) (k : a ≤ a → b ≤ b → c ≤ c → False) : False :=
  k .refl .refl .refl
theorem name_elements (_ : Name a b) (k : a ≤ a → b ≤ b → False) : False := k .refl .refl
theorem different_elements (_ : a ≠ b) (k : a ≤ a → b ≤ b → False) : False := k .refl .refl
theorem zero_element (_ : a = 0) : So (a ≤ a) := (· .refl)
theorem leaf_element (_ : Leaf a) : So (a ≤ a) := (· .refl)
theorem unique (h : Product t a b c) (i : Product t a b r) : So (c = r) := (· (h.eq ▸ i.eq))

theorem parts (h : Pair t a b c) (k : Product t a b c → a < c → b < c → False) : False := by
  have := pair_bounds a b; have := Nat.le_mul_self (max a b); have := h.eq
  exact k ⟨by rw [op, h.plain, h.eq]; rfl⟩ (by omega) (by omega)

theorem injective (h : Pair t a b c) (i : Pair t p q c) (k : a = p → b = q → False) : False := by
  have := h.eq; have := i.eq
  have := mt (@pair_lt a b p q) (by omega); have := mt (@pair_lt p q a b) (by omega)
  exact k (by omega) (by omega)

theorem name_unique (h : Name a c) (i : Name a r) : So (c = r) := (· (h.eq ▸ i.eq.symm))
theorem name_part : Name a c → So (a < c) := fun ⟨h⟩ k =>
  k (by have := Nat.le_mul_self a; unfold name at h; omega)
theorem name_name : Name p r → Name a c → p < a → So (r < c) := fun ⟨h⟩ ⟨i⟩ l k =>
  k (by have := square_lt l; unfold name at *; omega)
theorem name_injective (h : Name a c) (i : Name p c) : So (a = p) := fun k =>
  total .refl .refl (name_name h i · irreflexive) fun _ =>
    total .refl .refl (name_name i h · irreflexive) fun _ => k (by omega)
theorem name_is_no_pair : Name p c → Pair t a b c → False := fun ⟨h⟩ ⟨_, i⟩ => by
  unfold name pair at *; omega
theorem zero_exists (k : ∀ {a : Nat}, a = 0 → False) : False := k rfl
theorem zero_unique (h : a = 0) (i : b = 0) : So (a = b) := (· (by omega))
theorem zero_least (h : a = 0) (_ : b ≤ b) : So (a ≤ b) := (· (by omega))
theorem zero_leaf (h : r = 0) (i : Leaf c) : So (r < c) := (· (h ▸ i.1))
theorem leaf_pair : Leaf r → Pair t a b c → So (r < c) := fun ⟨_, _⟩ ⟨_, h⟩ k =>
  k (by unfold pair at h; omega)
theorem leaf_name : Leaf r → Name a c → So (r < c) := fun ⟨_, _⟩ ⟨h⟩ k =>
  k (by unfold name at h; omega)

theorem name_pair : Name p r → Pair t a b c → p ≤ max a b → So (r < c) := fun ⟨h⟩ ⟨_, _⟩ l k =>
  k (by have := pair_bounds a b; have := Nat.mul_le_mul l l; unfold name at h; omega)
theorem name_left (h : Name p r) (i : Pair t a b c) (_ : p ≤ a) : So (r < c) :=
  name_pair h i (by omega)
theorem name_right (h : Name p r) (i : Pair t a b c) (_ : p ≤ b) : So (r < c) :=
  name_pair h i (by omega)
theorem pair_name : Pair t p q r → Name a c → p < a → q < a → So (r < c) := fun ⟨_, _⟩ ⟨h⟩ _ _ k =>
  k (by have := pair_bounds p q; have := @square_lt (max p q) a (by omega); unfold name at h; omega)

section
variable (h : Pair t p q r) (i : Pair t a b c)
include h i
theorem before (l : pair p q < pair a b) : So (r < c) := (· (h.eq ▸ i.eq ▸ l))
theorem before1 (_ : p < a) (_ : q < a) : So (r < c) := before h i (pair_lt (by omega))
theorem before2 (_ : p < b) (_ : q < b) : So (r < c) := before h i (pair_lt (by omega))
theorem before3 (_ : p < a) (_ : q < b) : So (r < c) := before h i (pair_lt (by omega))
theorem before4 (_ : p < b) (_ : q < a) : So (r < c) := before h i (pair_lt (by omega))
theorem before5 (_ : p ≤ a) (_ : q < b) : So (r < c) := before h i (pair_lt (by omega))
theorem before6 (_ : p < a) (_ : q ≤ b) : So (r < c) := before h i (pair_lt (by omega))
theorem before7 (_ : p ≤ b) (_ : q < a) : So (r < c) := before h i (pair_lt (by omega))
theorem before8 (_ : p < b) (_ : q ≤ a) : So (r < c) := before h i (pair_lt (by omega))
theorem before9 (_ : p ≤ b) (_ : q ≤ a) (_ : p < a) : So (r < c) := before h i (pair_lt (by omega))
end

end Tree
