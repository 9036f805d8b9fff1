use crate::error::check;
use crate::raw::{cast, text};
use crate::{sys, Result, SettingType, SettingUnit, Settings};
use std::ffi::CString;

/// What an editor needs to know of one of the [`Settings`].
#[derive(Clone, Debug)]
pub struct SettingInfo {
    /// That of its field.
    pub name: &'static str,
    /// A heading; the settings of one group are neighbours.
    pub group: &'static str,
    /// One line.
    pub help: &'static str,
    /// The names of its values, if it is a choice.
    pub choices: Vec<&'static str>,
    /// The type of its field.
    pub kind: SettingType,
    /// What it measures.
    pub unit: SettingUnit,
    /// Its value in `Settings::default()`.
    pub default: f64,
    /// What is allowed.
    pub range: std::ops::RangeInclusive<f64>,
    /// The most that games usually want.
    pub slider_max: f64,
    raw: usize,
}

impl SettingInfo {
    unsafe fn from_c(raw: *const sys::amble_setting_info) -> Option<Self> {
        raw.as_ref().map(|info| Self {
            name: text(info.name),
            group: text(info.group),
            help: text(info.help),
            choices: text(info.choices).split_whitespace().collect(),
            kind: cast(info.r#type),
            unit: cast(info.unit),
            default: info.default_value,
            range: info.min..=info.max,
            slider_max: info.slider_max,
            raw: raw as usize,
        })
    }

    /// Describes every setting.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..).map_while(|index| unsafe { Self::from_c(sys::amble_setting_at(index)) })
    }

    /// Describes the setting with a name.
    pub fn find(name: &str) -> Option<Self> {
        let name = CString::new(name).ok()?;
        unsafe { Self::from_c(sys::amble_setting_find(name.as_ptr())) }
    }
}

impl Settings {
    /// Reads a setting of any type as a number.
    pub fn get(&self, setting: &SettingInfo) -> f64 {
        unsafe { sys::amble_settings_get(&self.to_c(), setting.raw as *const _) }
    }

    /// Writes a setting of any type from a number, if that is one of its values.
    pub fn set(&mut self, setting: &SettingInfo, value: f64) -> Result<()> {
        unsafe {
            let mut raw = self.to_c();
            check(sys::amble_settings_set(&mut raw, setting.raw as *const _, value))?;
            *self = Self::from_c(&raw);
        }
        Ok(())
    }
}
