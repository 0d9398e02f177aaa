_version: 2
product.name:
  en: Minerva
  es: Minerva
