/// Which pairs a shape takes part in. Two shapes pair up if each is in a group that the other meets, and
/// they are not both static.
///
/// ```
/// use geom_engine::Filter;
///
/// let (walls, ghosts) = (0b01, 0b10);
/// let wall = Filter::STATIC.in_groups(walls);
/// let ghost = Filter::ALL.in_groups(ghosts).meeting(!walls);
/// assert!(wall.allows(&Filter::ALL) && !wall.allows(&ghost) && !wall.allows(&wall));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Filter {
    /// One bit for each group that the shape is in.
    pub groups: u32,
    /// One bit for each group that the shape pairs with.
    pub meets: u32,
    /// Whether pairs with other static shapes are skipped. A static shape can still be replaced.
    pub is_static: bool,
}

impl Filter {
    /// In every group, meeting every group. This is the default.
    pub const ALL: Self = Self { groups: u32::MAX, meets: u32::MAX, is_static: false };
    /// The same, but static.
    pub const STATIC: Self = Self { is_static: true, ..Self::ALL };

    /// This filter, in only these groups.
    #[must_use]
    pub const fn in_groups(self, groups: u32) -> Self {
        Self { groups, ..self }
    }

    /// This filter, meeting only these groups.
    #[must_use]
    pub const fn meeting(self, meets: u32) -> Self {
        Self { meets, ..self }
    }

    /// Whether shapes with these two filters pair up.
    #[inline]
    pub const fn allows(&self, other: &Self) -> bool {
        (self.groups & other.meets != 0)
            & (other.groups & self.meets != 0)
            & !(self.is_static & other.is_static)
    }
}

impl Default for Filter {
    fn default() -> Self {
        Self::ALL
    }
}
