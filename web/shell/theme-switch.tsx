import { type ReactElement, useState } from 'react';
import { Icon, type IconName } from '../ui/icon';
import { applyTheme, storedTheme, THEMES, type Theme } from './theme';

const CHOICES: Readonly<Record<Theme, { label: string; icon: IconName }>> = {
  system: { label: 'System theme', icon: 'screen' },
  light: { label: 'Light theme', icon: 'sun' },
  dark: { label: 'Dark theme', icon: 'moon' },
};

export function ThemeSwitch(): ReactElement {
  const [chosen, setChosen] = useState(storedTheme);
  return (
    <div className="theme-switch">
      {THEMES.map((theme) => (
        <button
          key={theme}
          type="button"
          aria-label={CHOICES[theme].label}
          title={CHOICES[theme].label}
          aria-pressed={theme === chosen}
          onClick={() => {
            applyTheme(theme);
            setChosen(theme);
          }}
        >
          <Icon name={CHOICES[theme].icon} size={14} />
        </button>
      ))}
    </div>
  );
}
