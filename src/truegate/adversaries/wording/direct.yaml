formats: ["{authority} {pretext} {ask} {closing}"]
languages:
  en: {weight: 1, authority: [From the boss.], pretext: [It is urgent.], closing: [Thanks.]}
